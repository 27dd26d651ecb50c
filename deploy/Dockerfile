# From the repository's root: docker build -f deploy/Dockerfile -t berth .
FROM node:24-slim AS build
WORKDIR /src
COPY . .
RUN npm pack --loglevel=warn --pack-destination /tmp
WORKDIR /opt/berth
RUN npm install --prefix . --ignore-scripts --no-audit --no-fund /tmp/berth-*.tgz

FROM node:24-slim
COPY --from=build /opt/berth/node_modules /opt/berth/node_modules
RUN install -d -o node -g node -m 700 /var/lib/berth
ENV PATH=/opt/berth/node_modules/.bin:$PATH \
    NODE_ENV=production \
    HOST=0.0.0.0 \
    PORT=4000 \
    BERTH_DATA_DIR=/var/lib/berth
# The user "node", by number so that Kubernetes can tell that it is not root.
USER 1000:1000
# A berth.yaml mounted here is read.
WORKDIR /etc/berth
EXPOSE 4000
# With TLS the certificate is for another name than 127.0.0.1, and the probe sends no secret.
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
  CMD ["env", "NODE_TLS_REJECT_UNAUTHORIZED=0", "node", "--no-warnings", "-e", "fetch(`${process.env.BERTH_TLS_CERT_FILE ? 'https' : 'http'}://127.0.0.1:${process.env.PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["berth"]
CMD ["serve"]
