// SPDX-License-Identifier: GPL-2.0
/* A frame buffer that is not DRM's, as on i.MX 6: two pages, and a slow pan. */
#include <linux/delay.h>
#include <linux/fb.h>
#include <linux/module.h>
#include <linux/platform_device.h>

static struct fb_info *fb;

#define REFRESH_NS 16666600

static bool vsync;
module_param(vsync, bool, 0444);
MODULE_PARM_DESC(
	vsync,
	"Be 60 Hz; a pan waits for the next refresh, and reserved[0] more");

static int pan(struct fb_var_screeninfo *var, struct fb_info *info)
{
	u64 now = ktime_get_ns();
	u32 ns = (1 + var->reserved[0]) * REFRESH_NS - do_div(now, REFRESH_NS);
	unsigned long us = vsync ? DIV_ROUND_UP(ns, NSEC_PER_USEC) : 2000;

	usleep_range(us, us + 100);
	return 0;
}

static void fillrect(struct fb_info *info, const struct fb_fillrect *rect)
{
}

static void copyarea(struct fb_info *info, const struct fb_copyarea *area)
{
}

static void imageblit(struct fb_info *info, const struct fb_image *image)
{
}

static const struct fb_ops ops = {
	.owner = THIS_MODULE,
	.fb_pan_display = pan,
	.fb_fillrect = fillrect,
	.fb_copyarea = copyarea,
	.fb_imageblit = imageblit,
};

static int __init sim_fb_init(void)
{
	int err;

	fb = framebuffer_alloc(0, &platform_bus);
	if (!fb)
		return -ENOMEM;

	fb->fbops = &ops;
	fb->fix = (struct fb_fix_screeninfo){ .id = "sim",
					      .visual = FB_VISUAL_TRUECOLOR,
					      .ypanstep = 1 };
	/* 400 by 250 clocks of 200 ns: 50 Hz. */
	fb->var = (struct fb_var_screeninfo){
		.xres = 320,
		.yres = 240,
		.xres_virtual = 320,
		.yres_virtual = 480,
		.bits_per_pixel = 32,
		.pixclock = vsync ? REFRESH_NS / 100 : 200000,
		.left_margin = 80,
		.upper_margin = 10,
	};
	err = register_framebuffer(fb);
	if (err)
		framebuffer_release(fb);
	return err;
}

static void __exit sim_fb_exit(void)
{
	unregister_framebuffer(fb);
	framebuffer_release(fb);
}

module_init(sim_fb_init);
module_exit(sim_fb_exit);
MODULE_DESCRIPTION("gpuprof's test frame buffer");
MODULE_LICENSE("GPL");
