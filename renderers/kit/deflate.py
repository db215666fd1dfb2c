"""zlib's format, by Intel's library where there is a build of it: that is five times as fast."""

try:
    from isal.isal_zlib import compress, crc32, decompress
except ImportError:
    from zlib import compress, crc32, decompress

__all__ = ["compress", "crc32", "decompress"]
