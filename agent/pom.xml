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
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
    </dependency>
    <!-- Test dependencies -->
  </dependencies>

  <build>
    <finalName>runnext-agent</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>--add-exports=java.base/jdk.internal.access=ALL-UNNAMED</arg>
                <arg>--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <!-- Again, for Java 8: any JDK must be able to load the class that refuses it. -->
          <execution>
            <id>entry-point</id>
            <phase>process-classes</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <source>8</source>
              <target>8</target>
              <implicit>none</implicit>
              <includes>
                <include>**/Premain.java</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise an unchanged module would shade its already shaded jar. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <mainClass>dev.runnext.agent.cli.Main</mainClass>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
            <manifestEntries>
              <Premain-Class>dev.runnext.agent.launch.Premain</Premain-Class>
              <Can-Retransform-Classes>true</Can-Retransform-Classes>
              <Can-Set-Native-Method-Prefix>true</Can-Set-Native-Method-Prefix>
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
              <artifactSet>
                <excludes>
                  <exclude>org.ow2.asm:asm-tree</exclude>
                </excludes>
              </artifactSet>
              <!-- Every class in the jar is defined at start-up, so none is there unused. -->
              <filters>
                <filter>
                  <artifact>org.ow2.asm:asm-commons</artifact>
                  <includes>
                    <include>**/AnalyzerAdapter.class</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>dev.runnext:runnext-runtime</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>org.ow2.asm:asm</artifact>
                  <excludes>
                    <exclude>**/signature/**</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/package-info.class</exclude>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <!-- The public API belongs to the application's class path. -->
                    <exclude>dev/runnext/*.class</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>dev.runnext.internal.asm</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.runnext.internal.hooks.ApplicationHooks</pattern>
                  <shadedPattern>java.lang.RunnextHooks</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
