#pragma once

#include <stdbool.h>

/* Builds and binds a program that does what legacy.c asks of the fixed pipeline. */
unsigned use_shader(bool es);
