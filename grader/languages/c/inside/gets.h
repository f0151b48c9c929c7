/* Newer headers lack it, and C would then cut the pointer that it returns down to an int. */
char *gets(char *text);
