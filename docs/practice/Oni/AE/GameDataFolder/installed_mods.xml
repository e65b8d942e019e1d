<list>
  <int>70100</int>
  <int>70200</int>
</list>
