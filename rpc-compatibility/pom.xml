<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ghostline</groupId>
    <artifactId>ghostline-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>rpc-compatibility</artifactId>
  <description>Checks today's jars against the release; rpc-tests/compatibility runs it</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.github.siom79.japicmp</groupId>
      <artifactId>japicmp</artifactId>
      <version>0.26.3</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <!-- It runs the released tests, so it stays at the version of their JUnit. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-console-standalone</artifactId>
      <version>1.14.5</version>
      <scope>runtime</scope>
    </dependency>
    <!-- These bring every published module, so that "-pl rpc-compatibility -am" builds them all. Only the probes use them. -->
    <dependency>
      <groupId>dev.ghostline</groupId>
      <artifactId>rpc-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.ghostline</groupId>
      <artifactId>rpc-transport-netty</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.ghostline</groupId>
      <artifactId>rpc-gameplay</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.ghostline</groupId>
      <artifactId>rpc-steam</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.ghostline</groupId>
      <artifactId>rpc-fleet</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.ghostline</groupId>
      <artifactId>rpc-inspector</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.ghostline</groupId>
      <artifactId>rpc-archive</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
