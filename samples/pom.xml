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
  <artifactId>runnext-samples</artifactId>
  <name>Runnext samples</name>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.runnext</groupId>
      <artifactId>runnext-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- A rival in the benchmark. -->
    <dependency>
      <groupId>com.softwaremill.jox</groupId>
      <artifactId>channels</artifactId>
      <version>1.1.1</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>runnext-samples</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise an unchanged module would shade its already shaded jar. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifestEntries>
              <Main-Class>dev.runnext.samples.Main</Main-Class>
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>dev.runnext:runnext-runtime</artifact>
                  <includes>
                    <include>dev/runnext/*.class</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>com.softwaremill.jox:channels</artifact>
                  <includes>
                    <include>com/**</include>
                  </includes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
