<?xml version='1.1' encoding='UTF-8'?>
<!-- Hand-made, after the classes that the Build Failure Analyzer plugin serialises. -->
<com.sonyericsson.jenkins.plugins.bfa.PluginImpl>
  <knowledgeBase class="com.sonyericsson.jenkins.plugins.bfa.db.LocalFileKnowledgeBase">
    <causes>
      <entry>
        <string>1</string>
        <com.sonyericsson.jenkins.plugins.bfa.model.FailureCause>
          <id>1</id>
          <name>Disk full</name>
          <description>Clean the agent&apos;s workspaces.</description>
          <categories class="java.util.Arrays$ArrayList">
            <a class="string-array">
              <string>system</string>
            </a>
          </categories>
          <indications>
            <com.sonyericsson.jenkins.plugins.bfa.model.indication.BuildLogIndication>
              <pattern>.*No space left.*</pattern>
            </com.sonyericsson.jenkins.plugins.bfa.model.indication.BuildLogIndication>
            <com.sonyericsson.jenkins.plugins.bfa.model.indication.BuildLogIndication>
              <pattern>\Qquota (disk)\E\h\p{Digit}+|ENOSPC</pattern>
            </com.sonyericsson.jenkins.plugins.bfa.model.indication.BuildLogIndication>
            <com.sonyericsson.jenkins.plugins.bfa.model.indication.MultilineBuildLogIndication>
              <pattern>(?i)copy failed.*volume is full</pattern>
            </com.sonyericsson.jenkins.plugins.bfa.model.indication.MultilineBuildLogIndication>
          </indications>
        </com.sonyericsson.jenkins.plugins.bfa.model.FailureCause>
      </entry>
      <entry>
        <string>2</string>
        <com.sonyericsson.jenkins.plugins.bfa.model.FailureCause>
          <id>2</id>
          <name>Anything</name>
          <indications>
            <com.sonyericsson.jenkins.plugins.bfa.model.indication.BuildLogIndication>
              <pattern>.*</pattern>
            </com.sonyericsson.jenkins.plugins.bfa.model.indication.BuildLogIndication>
          </indications>
        </com.sonyericsson.jenkins.plugins.bfa.model.FailureCause>
      </entry>
    </causes>
  </knowledgeBase>
</com.sonyericsson.jenkins.plugins.bfa.PluginImpl>
