<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout belongs to the formatter; these rules are about substance. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="450"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="ConstantName"/>
    <module name="CyclomaticComplexity">
      <property name="max" value="15"/>
      <property name="switchBlockAsSingleDecisionPoint" value="true"/>
    </module>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="MemberName">
      <property name="format" value="^[a-z][a-zA-Z0-9]*$"/>
    </module>
    <module name="MethodLength">
      <property name="max" value="70"/>
    </module>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="OneTopLevelClass"/>
    <module name="RedundantImport"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="TypeName"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
  </module>
</module>
