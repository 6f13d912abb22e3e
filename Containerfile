# lookmeter with Chromium, for systems where it cannot draw. Build it on the folder of the two tarballs:
#   docker build -f Containerfile -t lookmeter build/npm
#   docker run --rm -v "$PWD:/project" lookmeter lookmeter check
FROM --platform=linux/amd64 node:20-bookworm-slim

RUN apt-get update && \
    apt-get install -y --no-install-recommends ca-certificates chromium fonts-dejavu-core fonts-liberation git && \
    rm -rf /var/lib/apt/lists/*

RUN --mount=type=bind,target=/tarballs \
    npm install --prefix /opt/lookmeter --offline --cache /tmp/npm /tarballs/lookmeter-*.tgz && \
    rm -rf /tmp/npm && \
    ln -s /opt/lookmeter/node_modules/.bin/lookmeter /usr/local/bin/lookmeter

# Chromium and the shader cache need a home that any --user can write to.
ENV HOME=/tmp
WORKDIR /project
CMD ["lookmeter", "help"]
