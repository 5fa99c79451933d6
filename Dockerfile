# Not run: this image has never been built. See docs/operations.md.
FROM python:3.12-slim

# For the GPU worker, pass https://pypi.org/simple, whose torch has CUDA.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1

WORKDIR /src
COPY requirements.txt .
RUN pip install --index-url "$TORCH_INDEX" "$(grep '^torch' requirements.txt)" \
    && pip install -r requirements.txt
COPY . .
RUN pip install --no-deps . \
    && useradd --create-home --uid 1000 jinbang \
    && install -d -o jinbang /data /cache

USER jinbang
WORKDIR /data
ENV JINBANG_HOST=0.0.0.0 JINBANG_DATA_DIR=/data JINBANG_CACHE_DIR=/cache/items HF_HOME=/cache/models
VOLUME /data /cache
EXPOSE 7860
ENTRYPOINT ["jinbang"]
CMD ["serve"]
