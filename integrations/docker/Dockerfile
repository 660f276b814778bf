# Builds app.jar into an image without a JVM:
#     docker build --build-arg JKILN_GIT=URL --build-arg JAR=target/app.jar .

FROM rust:1.95-bookworm AS build
ARG JKILN_GIT
RUN cargo install --locked --git "$JKILN_GIT" jkiln
COPY --from=eclipse-temurin:25-jdk /opt/java/openjdk /opt/java/openjdk
# This also fills jkiln's cache, in a layer that a change of the jar leaves alone.
RUN jkiln doctor
ARG JAR=app.jar
COPY $JAR /input/app.jar
RUN mkdir /output && jkiln -jar /input/app.jar -o /output/app --notices

# Its glibc must be no older than that of the build.
FROM gcr.io/distroless/base-debian12:nonroot
COPY --from=build /output/ /
ENTRYPOINT ["/app"]
