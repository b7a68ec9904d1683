FROM python:3.13-slim AS build
RUN python -m venv /opt/dangerclose
COPY . /source
RUN /opt/dangerclose/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home dangerclose \
    && install --directory --owner dangerclose --group dangerclose /data
COPY --from=build /opt/dangerclose /opt/dangerclose
ENV PATH=/opt/dangerclose/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DANGERCLOSE_LOG_FORMAT=json \
    DANGERCLOSE_DATABASE=sqlite:////data/dangerclose.db
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["dangerclose"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
