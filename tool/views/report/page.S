/* SPDX-License-Identifier: GPL-2.0 */
/* The page that the build has put together, as a C string. */
	.section .rodata
	.global report_page
	.hidden report_page
report_page:
	.incbin "page.html"
	.byte 0

	.section .note.GNU-stack, "", %progbits
