"""Code that runs inside the child's interpreter.

It imports only the standard library and what `interpreter.py` sends along, and as little as it
can: every loaded module makes each fork slower. Student code can change all of it, so no
protection may rest on it.
"""
