/* SPDX-License-Identifier: GPL-2.0 */
/* The catalogue's files, which the build joins into one, as a C string. */
	.section .rodata
	.global catalogue_data
	.hidden catalogue_data
catalogue_data:
	.incbin "catalogue.txt"
	.byte 0

	.section .note.GNU-stack, "", %progbits
