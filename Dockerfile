# Any image with Python 3.15 or later and its venv module will do.
ARG BASE=python:3.15-slim

FROM ${BASE} AS build
COPY requirements.lock /tmp/
RUN python3 -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir --require-hashes -r /tmp/requirements.lock \
    && /opt/venv/bin/pip uninstall --quiet --yes pip
# The source is copied, not built into a wheel, so that nothing outside the lock file is fetched.
WORKDIR /opt/trainer
COPY . .
RUN /opt/venv/bin/python manage.py collectstatic --no-input --verbosity 0 \
    && /opt/venv/bin/python -m compileall -q . \
    && chmod -R a+rX .

FROM ${BASE}
COPY --from=build /opt/venv /opt/venv
COPY --from=build /opt/trainer /opt/trainer
WORKDIR /opt/trainer
ENV PATH=/opt/venv/bin:/usr/local/bin:/usr/bin:/bin PYTHONUNBUFFERED=1 PORT=8000
# The room database goes here, because /dev/shm is writable even in a read-only container.
ENV TMPDIR=/dev/shm
# A number, so that Kubernetes can verify runAsNonRoot.
USER 65532:65532
EXPOSE 8000
# Unlike urllib, http.client ignores any proxy in the environment.
HEALTHCHECK --interval=30s --timeout=5s --start-period=15s CMD ["python", "-c", "\
import http.client, os, sys; \
site = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('PORT') or 8000), timeout=4); \
site.request('GET', '/healthz'); \
sys.exit(site.getresponse().status != 200)"]
ENTRYPOINT ["python", "-m", "blackjack_site.serve", "--host", "0.0.0.0"]
