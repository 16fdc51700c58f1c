#include "support/differential.hpp"
#include "tools/cases/images.hpp"

TEST_CASE("images are Mesa's, but for the corrections") {
  glung::test::check_against_mesa<glung::cases::Images>(3000);
}
