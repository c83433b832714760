// SPDX-License-Identifier: GPL-2.0
/* Preloaded, it stands in for bionic's properties. Each is a file, and its last line. */
#include <stdio.h>
#include <string.h>

int __system_property_get(const char *name, char *value);
int __system_property_set(const char *name, const char *value);

int __system_property_get(const char *name, char *value)
{
	FILE *file = fopen(name, "re");

	*value = '\0';
	while (file && fscanf(file, "%91s", value) == 1)
		;
	if (file)
		fclose(file);
	return (int)strlen(value);
}

int __system_property_set(const char *name, const char *value)
{
	FILE *file = fopen(name, "ae");

	fprintf(file, "%s\n", value);
	return fclose(file);
}
