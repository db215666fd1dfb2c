from turnkeeper.plugin import check_contract


def test_pig_keeps_the_contract():
    check_contract("pig")
