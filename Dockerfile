FROM python:3.11-slim-bookworm AS build

COPY . /source
RUN python -m venv /opt/masterpoints \
    && /opt/masterpoints/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

# The image gets the installed program alone, so no layer of it holds the clone.
FROM python:3.11-slim-bookworm

# Noto prints names in Indian and Chinese scripts on cards and certificates.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

COPY --from=build /opt/masterpoints /opt/masterpoints

# A new volume takes its owner from the folder that it covers.
RUN useradd --system --uid 10001 --create-home --home-dir /register masterpoints \
    && install --directory --owner masterpoints --mode 700 /backups
USER masterpoints
ENV MASTERPOINTS_HOME=/register PATH=/opt/masterpoints/bin:$PATH
WORKDIR /register
VOLUME /register
EXPOSE 8000
CMD ["masterpoints", "serve", "--host", "0.0.0.0"]
