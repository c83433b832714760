/* SPDX-License-Identifier: GPL-2.0 */
/* Found only where the kernel lacks it. compat.h has what is used of it. */
