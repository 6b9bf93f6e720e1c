<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.runnext</groupId>
    <artifactId>runnext-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>runnext-agent</artifactId>
  <name>Runnext agent</name>

  <properties>
    <!-- The command line and the refusal of an unsupported JDK also run on JDK 17. -->
    <java.level>17</java.level>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.runnext</groupId>
      <artifactId>runnext-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <!-- Test dependencies -->
  </dependencies>

  <build>
    <finalName>runnext-agent</finalName>
  </build>
</project>
