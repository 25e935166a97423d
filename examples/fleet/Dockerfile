# From this folder, after "mvn package": docker build -t ghostline-fleet .
FROM eclipse-temurin:17-jre
COPY target/fleet.jar /opt/fleet.jar
USER 65532:65532
EXPOSE 7777/udp
# No shell in between, so that SIGTERM reaches the JVM and the server drains.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-jar", "/opt/fleet.jar"]
CMD ["--help"]
