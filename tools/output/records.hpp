#pragma once

#include "base/io/sink.hpp"
#include <formats/query.hpp>

namespace modfile {

/// With all its fields, and where each comes from.
void write_record(formats::Sink& out, const formats::Hit& hit);

void write_records_table(formats::Sink& out, const std::vector<formats::Hit>& hits,
                         const std::vector<std::string>& names);
void write_records_csv(formats::Sink& out, const std::vector<formats::Hit>& hits,
                       const std::vector<std::string>& names);
void write_records_json(formats::Sink& out, const std::vector<formats::Hit>& hits,
                        const std::vector<std::string>& names);

} // namespace modfile
