# Both images. They differ only in their build of PyTorch, whose wheels bring CUDA with them:
#   docker build -f docker/Dockerfile -t extabs:cpu .
#   docker build -f docker/Dockerfile -t extabs:cuda --build-arg TORCH=cu130 .

FROM python:3.11-slim-bookworm AS build
ARG TORCH=cpu
ENV UV_TORCH_BACKEND=$TORCH UV_CONSTRAINT=constraints.txt UV_COMPILE_BYTECODE=1 \
    VIRTUAL_ENV=/opt/extabs
RUN pip install --no-cache-dir uv && python -m venv $VIRTUAL_ENV
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.cache/uv \
    uv pip install --link-mode copy '.[demo,s3,dask]'

FROM python:3.11-slim-bookworm
# LightGBM needs OpenMP. The folders are made here so that volumes on them belong to the user.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 extabs \
    && install -d -o extabs -g extabs /home/extabs/.cache /home/extabs/.prefect
COPY --from=build /opt/extabs /opt/extabs
ENV PATH=/opt/extabs/bin:$PATH PYTHONUNBUFFERED=1 DO_NOT_TRACK=1 HF_HUB_DISABLE_TELEMETRY=1
USER 10001
WORKDIR /home/extabs
# No ENTRYPOINT, since Prefect's Docker and Kubernetes workers give a whole command.
CMD ["extabs", "--help"]
