/* same_picture A.png B.png TOLERANCE: fails if any level of any pixel differs by more. */
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  int width[2], height[2];
  stbi_uc* pixels[2];
  for (int i = 0; i < 2; ++i) pixels[i] = stbi_load(argv[i + 1], &width[i], &height[i], NULL, 3);
  if (!pixels[0] || !pixels[1] || width[0] != width[1] || height[0] != height[1]) return 2;

  int different = 0, largest = 0;
  for (int i = 0; i < 3 * width[0] * height[0]; ++i) {
    const int gap = abs(pixels[0][i] - pixels[1][i]);
    different += gap > 0;
    if (gap > largest) largest = gap;
  }
  printf("%s: %d levels differ, by at most %d\n", argv[2], different, largest);
  for (int i = 0; i < 2; ++i) stbi_image_free(pixels[i]);
  return largest > atoi(argv[3]);
}
