/* libglux-legacy: the fixed pipeline on a core or ES context (MIT licence).
 *
 * Link it ahead of GL, and go on calling GL as before. A program needs this header only for the two
 * calls below.
 */
#ifndef GLUX_LEGACY_H
#define GLUX_LEGACY_H

#if defined(__GNUC__) && !defined(_WIN32)
#define GLUX_LEGACY_API extern __attribute__((visibility("default")))
#else
#define GLUX_LEGACY_API extern
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef void (*GLUXlegacyproc)(void);

/* The function to call for any GL command, old or new, or null if there is none. Give it to a
 * loader, as in gladLoadGL(gluxLegacyGetProcAddress). */
GLUX_LEGACY_API GLUXlegacyproc gluxLegacyGetProcAddress(const char* name);

/* Draws what the library has gathered. Only where it cannot see the window system's calls (on
 * Windows, and when linked statically) is this of use: there each primitive is a draw of its own,
 * until the first such call. From then on, call it before each swap of buffers and each change of
 * context, and get every GL function from this library. */
GLUX_LEGACY_API void gluxLegacyEndFrame(void);

#ifdef __cplusplus
}
#endif

#endif
