# From the top of the checkout: docker build --file deploy/Dockerfile --tag turnkeeper .
FROM python:3.13-slim

# Named one by one, so that no .env or database can get into the image.
COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY bot /src/bot
COPY data /src/data
COPY renderers /src/renderers
COPY rules /src/rules
COPY turnkeeper /src/turnkeeper
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --uid 1000 turnkeeper \
    && install --directory --owner turnkeeper --mode 700 /data

USER turnkeeper
WORKDIR /data
VOLUME /data
ENV TURNKEEPER_DATABASE=/data/turnkeeper.db
HEALTHCHECK --interval=1m --timeout=20s --start-period=2m CMD ["turnkeeper", "health"]
ENTRYPOINT ["turnkeeper"]
CMD ["serve"]
