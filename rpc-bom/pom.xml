<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent, whose versions of Netty and SLF4J a game would import along with these. -->
  <groupId>dev.ghostline</groupId>
  <artifactId>rpc-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>One version for all of Ghostline's modules</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <properties>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.ghostline</groupId>
        <artifactId>rpc-annotations</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ghostline</groupId>
        <artifactId>rpc-processor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ghostline</groupId>
        <artifactId>rpc-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ghostline</groupId>
        <artifactId>rpc-transport-netty</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ghostline</groupId>
        <artifactId>rpc-gameplay</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ghostline</groupId>
        <artifactId>rpc-sessions</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ghostline</groupId>
        <artifactId>rpc-steam</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ghostline</groupId>
        <artifactId>rpc-fleet</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ghostline</groupId>
        <artifactId>rpc-inspector</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ghostline</groupId>
        <artifactId>rpc-archive</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-site-plugin</artifactId>
          <version>3.21.0</version>
        </plugin>
        <!-- So that "mvn spotless:apply" can pass through this module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
