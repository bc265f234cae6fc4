%YAML 1.1
--- # invented
map: &name
  flow: {a: [1, b: 2, "c\n"], d}
  dashes:
  - one
  -   - !!str two
  long:
    >
    folded text
...
---
- 'last'
