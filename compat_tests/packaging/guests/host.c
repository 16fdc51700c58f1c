/* Loads each file that it is given privately, as Python loads an extension, and calls its run() if
 * it has one. */
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char** files) {
  for (int i = 1; i < count; ++i) {
    void* const plug_in = dlopen(files[i], RTLD_NOW | RTLD_LOCAL);
    if (plug_in == NULL) return fprintf(stderr, "%s\n", dlerror()), 2;
    int (*run)(void) = NULL;
    *(void**)&run = dlsym(plug_in, "run");
    if (run != NULL && run() != 0) return fprintf(stderr, "%s went wrong\n", files[i]), 1;
  }
  return 0;
}
