#include "games/cnc/records.hpp"

namespace formats::cnc {

void IniRecords::apply(const Job&, std::span<const Change>) const {
    throw Error(Place{.file = mod_.base_file().path()}, "INI files cannot be edited by record");
}

} // namespace formats::cnc
