// SPDX-License-Identifier: MIT
/*
 * Gets the wrappers between a program and its driver, however it finds that: by
 * linking, by dlsym(), by eglGetProcAddress(), or through Android's loader.
 *
 * Each wrapper has one real function, the first that is found. Its library then stays
 * loaded. Other preloaded libraries may wrap the same calls, and two rules keep
 * that from making a loop: nothing that was loaded before us is taken for real,
 * and whatever we may call is never given a wrapper.
 */
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

#include "layer/lookup.h"

struct wrapper {
	const char *name;
	void *function;
};

static const struct wrapper wrappers[FUNCTIONS] = {
#define CALL(kind, result, name, ...) { #name, name },
#include "gl_calls.h"
#undef CALL
};

void *_Atomic lookup_reals[FUNCTIONS];

/**
 * struct object - a loaded file
 * @address: one in it
 * @index: its place in the order of loading
 * @name: NULL if there is none such
 */
struct object {
	const void *address;
	int index;
	const char *name;
};

typedef void *(*dlsym_function)(void *handle, const char *name);

#ifdef __GLIBC__
static dlsym_function next_dlsym(void)
{
	static const char *const versions[] = { "GLIBC_2.34",  "GLIBC_2.17",
						"GLIBC_2.2.5", "GLIBC_2.4",
						"GLIBC_2.27",  "GLIBC_2.0" };
	static _Atomic dlsym_function next;

	for (size_t i = 0; !next && i < ARRAY_SIZE(versions); i++) {
		dlsym_function found = dlvsym(RTLD_NEXT, "dlsym", versions[i]);

		if (found)
			next = found(RTLD_NEXT, "dlsym");
	}
	return next;
}
#else
#define next_dlsym() dlsym
#endif

static int match_address(struct dl_phdr_info *info, size_t size, void *data)
{
	struct object *object = data;

	for (size_t i = 0; i < info->dlpi_phnum; i++) {
		if (info->dlpi_phdr[i].p_type == PT_LOAD &&
		    (uintptr_t)object->address - info->dlpi_addr -
				    info->dlpi_phdr[i].p_vaddr <
			    info->dlpi_phdr[i].p_memsz) {
			object->name = info->dlpi_name;
			return true;
		}
	}
	object->index++;
	return false;
}

/* Code that was made at run time is in none, and comes after all. */
static struct object object_with(const void *address)
{
	struct object object = { .address = address };

	dl_iterate_phdr(match_address, &object);
	return object;
}

static int match_index(struct dl_phdr_info *info, size_t size, void *data)
{
	struct object *object = data;

	object->name = object->index-- ? NULL : info->dlpi_name;
	return !!object->name;
}

static const char *object_name(int index)
{
	struct object object = { .index = index };

	dl_iterate_phdr(match_index, &object);
	return object.name;
}

static int own_index(void)
{
	return object_with(wrappers).index;
}

/* A tracer that was loaded before us would answer with its own handle. */
static void *open_again(const char *file)
{
	__typeof__(&dlopen) next = next_dlsym()(RTLD_NEXT, "dlopen");

	return (next ?: dlopen)(file, RTLD_LAZY | RTLD_NOLOAD);
}

/* As that file, or one that it needs, defines it. */
static void *symbol_in(const char *file, enum function id)
{
	void *handle = open_again(file);
	void *symbol = handle ? next_dlsym()(handle, wrappers[id].name) : NULL;

	if (handle)
		dlclose(handle);
	return symbol;
}

/* Returns the real function, which is @function unless there was one already. */
static void *adopt(enum function id, void *function)
{
	const char *file = object_with(function).name;
	void *real = NULL;

	if (!atomic_compare_exchange_strong(&lookup_reals[id], &real, function))
		return real;
	if (file)
		open_again(file);
	return function;
}

/* A plugin's libraries are not in the global scope, so RTLD_NEXT misses them. */
static void *find_exported(enum function id)
{
	void *found = lookup_reals[id] ?:
			      next_dlsym()(RTLD_NEXT, wrappers[id].name);
	int own = own_index();
	const char *file;

	for (int i = own + 1; !found && (file = object_name(i)); i++) {
		found = symbol_in(file, id);
		if (found && object_with(found).index <= own)
			found = NULL;
	}
	return found ? adopt(id, found) : NULL;
}

static uintptr_t do_nothing(void)
{
	return 0;
}

void *lookup_real(enum function id)
{
	int saved = errno;
	void *real = find_exported(id);

	if (!real && id != ID_eglGetProcAddress) {
		real = REAL(eglGetProcAddress)((void *)wrappers[id].name);
		real = real && real != wrappers[id].function ? adopt(id, real) :
							       NULL;
	}
	dlerror();
	errno = saved;
	return real ?: (void *)do_nothing;
}

const char *lookup_name(enum function id)
{
	return wrappers[id].name;
}

static int compare_name(const void *name, const void *wrapper)
{
	return strcmp(name, ((const struct wrapper *)wrapper)->name);
}

/* It calls nothing, since a sanitizer looks up the C library before that may be used. */
static bool has_our_prefix(const char *name)
{
	name += name[0] == 'e';
	return ((name[0] == 'g' && name[1] == 'l') ||
		(name[0] == 'v' && name[1] == 'g')) &&
	       name[2] >= 'A' && name[2] <= 'Z';
}

/* FUNCTIONS if it has no wrapper. */
static enum function id_of(const char *name)
{
	const struct wrapper *wrapper =
		name && has_our_prefix(name) ?
			bsearch(name, wrappers, FUNCTIONS, sizeof(*wrappers),
				compare_name) :
			NULL;

	return wrapper ? wrapper - wrappers : FUNCTIONS;
}

static bool may_be_called_by_us(const void *code, enum function id)
{
	const struct object object = object_with(code);

	return object.name && object.index > own_index() &&
	       (object_with(lookup_reals[id]).index == object.index ||
		object_with(symbol_in(object.name, id)).index == object.index);
}

/* Some vendors' two libraries have different functions of one name. */
static bool is_gles1(const void *function)
{
	const char *file = object_with(function).name;

	return file && strstr(file, "GLESv1");
}

/* What @caller gets in place of the function that it has @found. */
static void *offer(enum function id, void *found, const void *caller)
{
	int saved = errno;

	if (!found || id == FUNCTIONS)
		return found;
	if (object_with(found).index > own_index() &&
	    !may_be_called_by_us(caller, id) &&
	    is_gles1(adopt(id, found)) == is_gles1(found))
		found = wrappers[id].function;
	dlerror();
	errno = saved;
	return found;
}

void *lookup_offer(const char *name, void *found, const void *caller)
{
	return offer(id_of(name), found, caller);
}

#ifdef __GLIBC__
/*
 * What RTLD_NEXT and RTLD_DEFAULT mean depends on the caller, so those must be tail
 * calls. A wrapper with nothing behind it must not be found.
 */
EXPORT void *dlsym(void *handle, const char *name)
{
	enum function id = id_of(name);
	void *found;

	if (id == FUNCTIONS)
		return next_dlsym()(handle, name);
	if (handle == RTLD_NEXT || handle == RTLD_DEFAULT) {
		if (find_exported(id))
			return next_dlsym()(handle, name);
	} else {
		found = next_dlsym()(handle, name);
		if (found != wrappers[id].function || find_exported(id))
			return offer(id, found, __builtin_return_address(0));
	}

	/* This fails, and sets the error. It must not be a tail call. */
	found = next_dlsym()(RTLD_NEXT, name);
	atomic_signal_fence(memory_order_seq_cst);
	return found;
}
#endif

EXPORT void *AndroidGLESLayer_Initialize(void *layer, void *get_next);
EXPORT void *AndroidGLESLayer_GetProcAddress(const char *name, void *next);

/* The loader goes on to name every function, so nothing need be asked of it. */
void *AndroidGLESLayer_Initialize(void *layer, void *get_next)
{
	return NULL;
}

/* It also asks for each that the program gets from eglGetProcAddress(). */
void *AndroidGLESLayer_GetProcAddress(const char *name, void *next)
{
	enum function id = id_of(name);

	if (id == FUNCTIONS || !next)
		return next;
	lookup_reals[id] = next;
	return id == ID_eglGetProcAddress ? next : wrappers[id].function;
}
