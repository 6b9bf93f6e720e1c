<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.runnext</groupId>
    <artifactId>runnext-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../../pom.xml</relativePath>
  </parent>
  <artifactId>tiny</artifactId>
  <description>What Maven builds under the agent. Its parent gives it plugins that are already downloaded.</description>

  <properties>
    <output>${user.dir}/target</output>
  </properties>

  <build>
    <directory>${output}</directory>
    <outputDirectory>${project.build.directory}/classes</outputDirectory>
    <finalName>tiny</finalName>
  </build>
</project>
