#pragma once

#include <string>

#include "tools/compare/report/results.hpp"

namespace glung::compare {

std::string text_report(const Results& results);
std::string json_report(const Results& results);
std::string junit_report(const Results& results);
std::string html_report(const Results& results);

}  // namespace glung::compare
