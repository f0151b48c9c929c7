"""What leaves the teacher's machine: the students' copy, a Gradescope zip, CI files."""
