# The Fruitflip server, with no window. compose.yaml runs it behind Caddy: see docs/docker.md.
ARG BASE=docker.io/library/python:3.15-slim

FROM ${BASE} AS build
WORKDIR /source
COPY . .
# Install the versions that were tested, and then remove the window and the libraries that only it uses.
RUN python -m venv --without-pip /opt/fruitflip \
    && pip --python /opt/fruitflip install --no-cache-dir --constraint requirements-dev.txt . \
    && pip --python /opt/fruitflip uninstall --yes \
        arabic-reshaper crossfiledialog font-source-sans-pro pyglet python-bidi truststore \
    && rm -r /opt/fruitflip/bin/fruitflip /opt/fruitflip/lib/*/site-packages/fruitflip_client

FROM ${BASE}
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home fruitflip \
    && install --directory --owner fruitflip --group fruitflip --mode 700 /data
COPY --from=build /opt/fruitflip /opt/fruitflip
ENV PATH=/opt/fruitflip/bin:$PATH FRUITFLIP_HOME=/data FRUITFLIP_DISCOVERY=off
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["python", "-I", "-c", \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8765, timeout=5); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
# No shell comes between, so SIGTERM reaches the server, which then saves its matches.
ENTRYPOINT ["fruitflip-server"]
