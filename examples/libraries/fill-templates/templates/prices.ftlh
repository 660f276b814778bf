<#include "heading.ftlh">
<#list shop.pots?sort_by("price") as pot>
  ${pot?counter}. ${pot.name?cap_first}: ${pot.discounted(10)?string.currency}
</#list>
