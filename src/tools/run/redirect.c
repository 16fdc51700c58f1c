/* An audit module for glibc's loader (see rtld-audit(7)). Whenever a program asks for a GLU, by any
 * path, the loader gets ours. It then stands just where the other would have stood, which a
 * preloaded library does not, and a program that uses no GLU loads nothing.
 *
 * It needs no library, not even C's, so it works beside any. For the same reason an x86 compiler
 * can build it for both word sizes. */
#include <stddef.h>
#include <stdint.h>

#if __SIZEOF_POINTER__ == 8
#define BITS "64"
#else
#define BITS "32"
#endif

static const char *our_library, *legacy_library;

/* What follows the prefix, or null if the text does not start with it. */
static const char* after(const char* text, const char* prefix) {
  while (*prefix != '\0') {
    if (*text++ != *prefix++) return NULL;
  }
  return text;
}

/* libGLU.so with any version, or a bundler's renamed copy, such as libGLU-1a2b3c4d.so.1.3.1. */
static int names_a_glu(const char* path) {
  const char* name = path;
  for (; *path != '\0'; ++path) {
    if (*path == '/') name = path + 1;
  }
  const char* rest = after(name, "libGLU");
  if (rest != NULL && *rest == '-') {
    for (++rest; (*rest >= '0' && *rest <= '9') || (*rest >= 'a' && *rest <= 'f');) ++rest;
  }
  return rest != NULL && after(rest, ".so") != NULL;
}

/* Only on x86 is there a second word size, for which ours may not be installed. */
static void say_that_ours_is_missing(void) {
  static const char text[] =
      "glu-run: there is no " BITS "-bit glu-ng, so this program keeps its own GLU\n";
  long call;
#if defined(__i386__)
  __asm__ volatile("int $0x80"
                   : "=a"(call)
                   : "0"(4), "b"(2), "c"(text), "d"(sizeof text - 1)
                   : "memory");
#elif defined(__x86_64__)
  __asm__ volatile("syscall"
                   : "=a"(call)
                   : "0"(1L), "D"(2), "S"(text), "d"(sizeof text - 1)
                   : "rcx", "r11", "memory");
#endif
  (void)call;
  (void)text;
}

/* glibc hands a constructor the arguments of main(). */
__attribute__((constructor)) static void read_environment(int count, char** arguments,
                                                          char** environment) {
  (void)count;
  (void)arguments;
  for (; *environment != NULL; ++environment) {
    if (our_library == NULL) our_library = after(*environment, "GLU_RUN_LIBRARY_" BITS "=");
    if (legacy_library == NULL) legacy_library = after(*environment, "GLU_RUN_LEGACY_" BITS "=");
  }
}

unsigned la_version(unsigned version) {
  return version;
}

const char* la_objsearch(const char* name, uintptr_t* cookie, unsigned stage) {
  enum { as_the_program_named_it = 1 };
  (void)cookie;
  if (stage != as_the_program_named_it) return name;
  if (legacy_library != NULL && after(name, "libglux-legacy.so") != NULL) return legacy_library;
  if (!names_a_glu(name)) return name;
  if (our_library != NULL) return our_library;
  say_that_ours_is_missing();
  return name;
}
