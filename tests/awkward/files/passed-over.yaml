parts: [{id: twice, groups: [{id: cases, inputs: [{int: [1, 99]}], count: 3}]}]
solution: &right "def twice(n):\n    return 2 * n\n"
students:
  any-name: {expect: full, files: {homework.py: *right}}
  any-name-wrong: {expect: zero, files: {homework.py: &wrong "def twice(n):\n    return 3 * n\n"}}
  wrong-backup: {expect: full, files: {work.py: *right, work_old.py: *wrong, alt/work.py: *wrong}}
  right-backup: {expect: review, says: might be the solution, files: {work.py: *wrong, work - Kopie.py: *right}}
  same-backup: {expect: zero, files: {work.py: *wrong, backup/work.py: *wrong, work.py.bak: *wrong}}
  worse-backup: {expect: zero, files: {work.py: *wrong, work_old.py: "def twice(n):\n    return 0\n"}}
  broken-backup: {expect: zero, files: {work.py: *wrong, old/work.py: "def twice(n"}}
  final-and-wrong: {expect: zero, files: {work_final.py: *wrong, notes.txt: Not done}}
  empty-file: {expect: full, files: {work.py: "", mine.py: *right}}
  package: {expect: full, files: {work/__init__.py: *right}}
  driver: {expect: full, files: {work.py: &driver "from mine import twice\nprint(twice(int(input())))\n", mine.py: *right}}
  driver-wrong: {expect: zero, files: {work.py: *driver, mine.py: *wrong}}
  tests-and-wrong:
    expect: zero
    files:
      work.py: *wrong
      work_test.py: &tests "from work import twice\n\ndef test_twice():\n    assert twice(0) == 0\n"
  two-downloads: {expect: review, files: {work.py: *wrong, work (1).py: *right}}
  two-right-downloads: {expect: full, files: {work.py: "def twice(n):\n    return n + n\n", work (1).py: *right}}
  only-tests: {expect: review, files: {test_work.py: *tests}}
  two-candidates: {expect: review, files: {mine.py: *right, other.py: *wrong}}
