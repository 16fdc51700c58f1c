// What the reports say alike.
#pragma once

#include <string>

#include "tools/compare/report/results.hpp"

namespace glung::compare {

using Rows = std::vector<std::vector<std::string>>;

Rows setting_rows(const Results& results);
Rows count_rows(const Results& results);  // headings first
Rows finding_rows(const Finding& finding);
const char* name_of(Finding::Kind kind);
std::string title_of(const FamilyResults& family, const Finding& finding);
std::string conclusion(const Results& results);
// What is left out of a family's findings; empty if nothing is.
std::string findings_left_out(const FamilyResults& family);
std::string aligned(const Rows& rows, std::string_view indent = "");

inline constexpr const char* corrections_heading =
    "Corrections: the reference is wrong here, and the candidate is shown to be right";
inline constexpr const char* choices_heading =
    "Vendors' choices: the libraries differ here, and the specification allows the candidate's way";

}  // namespace glung::compare
