#pragma once

#include "base/io/sink.hpp"
#include "workspace/trace.hpp"

namespace formats {

void write_trace_text(const Trace& trace, Sink& out);
void write_trace_json(const Trace& trace, Sink& out);
void write_trace_csv(const Trace& trace, Sink& out);
void write_trace_svg(const Trace& trace, std::string_view title, Sink& out);

/// In order of time; those of one time in the order in which they happened.
std::vector<const TraceEvent*> events_in_order(const Trace& trace);

/// For people: at most three decimals.
std::string rounded(double number);

inline constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};

} // namespace formats
