"""Code that runs inside the two processes of a session: the test process and the student's child.

Both use `peer`, and what that imports. `student` and `decoys` run only in the student's child,
which can change all of it. The rest runs only in the test process, and believes no message.
"""
