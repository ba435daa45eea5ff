# A dedicated server. From the repository's root: docker build -f deploy/Dockerfile -t fray-server .
# To serve browsers too, mount the folder that `make web` makes at /usr/local/share/fray/web.
FROM debian:bookworm-slim AS build
WORKDIR /fray
COPY scripts/install-packages scripts/
RUN scripts/install-packages server
COPY . .
RUN cmake -S . -B /build -G Ninja -DFRAY_SERVER_ONLY=ON && cmake --build /build --target fray-server && \
    strip /build/fray-server
# The packages of the libraries that it loads, so that no second list must be kept.
RUN ldd /build/fray-server | awk '/=>/ { print "*/" $1 }' | xargs dpkg-query --search | cut -d : -f 1 | sort -u >/build/needs

FROM debian:bookworm-slim
COPY --from=build /build/needs /tmp/needs
RUN apt-get update && xargs apt-get install -y --no-install-recommends ca-certificates </tmp/needs && \
    rm -r /var/lib/apt/lists /tmp/needs && install -d -o 10001 -m 700 /data
COPY --from=build /build/fray-server /usr/local/bin/
COPY LICENSE deploy/NOTICES.txt deploy/server.ini /usr/local/share/doc/fray/
USER 10001
WORKDIR /data
EXPOSE 27615/udp 27615/tcp
ENTRYPOINT ["fray-server"]
