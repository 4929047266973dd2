# From the checkout's root: docker build -f deploy/Dockerfile -t runewars .
FROM python:3.11-slim AS build
RUN python -m venv /opt/runewars
COPY deploy/requirements-server.txt /source/
RUN /opt/runewars/bin/pip install --no-cache-dir --require-hashes -r /source/requirements-server.txt
COPY pyproject.toml README.md LICENSE /source/
COPY runewars_core /source/runewars_core
COPY replays /source/replays
COPY tournaments /source/tournaments
COPY frontend /source/frontend
RUN /opt/runewars/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
COPY --from=build /opt/runewars /opt/runewars
RUN useradd --system --uid 10001 runewars && install -d -o runewars /var/lib/runewars
ENV PATH=/opt/runewars/bin:$PATH RUNEWARS_DATA=/var/lib/runewars PYTHONUNBUFFERED=1
USER runewars
VOLUME /var/lib/runewars
EXPOSE 8000
ENTRYPOINT ["runewars"]
CMD ["serve", "--host", "0.0.0.0"]
