#pragma once

#include "workspace/format.hpp"

namespace formats::arma {

const Format& haunt_format();

} // namespace formats::arma
