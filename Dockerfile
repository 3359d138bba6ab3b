FROM python:3.11-slim-bookworm

# Noto prints names in Indian and Chinese scripts on cards and certificates.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source && rm -rf /source

RUN useradd --system --uid 10001 --create-home --home-dir /register masterpoints
USER masterpoints
ENV MASTERPOINTS_HOME=/register
WORKDIR /register
VOLUME /register
EXPOSE 8000
CMD ["masterpoints", "serve", "--host", "0.0.0.0"]
