#include "support/readers.hpp"

#include "base/json/writer.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/container.hpp"
#include "verbs/convert.hpp"
#include "workspace/records.hpp"

#include <algorithm>

namespace testing {

using namespace formats;

namespace {

void require_same(std::string_view written, const Source& source, std::string_view way) {
    if (written == source.bytes) {
        return;
    }
    const auto offset =
        static_cast<std::size_t>(std::ranges::mismatch(written, source.bytes).in1 - written.begin());
    throw std::logic_error(fmt::format("{} came back changed {}: byte {} starts {}, but was {}", source.path,
                                       way, offset, in_quotes(written.substr(offset, 40)),
                                       in_quotes(source.bytes.substr(offset, 40))));
}

void read_every_field(const Job& job, const Input& input) {
    for (const auto& view : input.format->records(job, {&input, 1}, Scope::files)) {
        for (std::size_t record = 0; record < view->records().size(); ++record) {
            static_cast<void>(view->fields(record));
        }
    }
}

void read_every_member(const Job& job, const Input& input) {
    const auto container = input.format->open_container(job.workspace, job.workspace.open(input.path));
    for (std::size_t index = 0; index < container->members().size(); ++index) {
        Sink nowhere([](std::string_view /*bytes*/) {});
        is_taken([&] { copy_all(*container->open(index, "member"), nowhere); });
    }
}

} // namespace

bool is_taken(const std::function<void()>& step) {
    try {
        step();
    } catch (const Error&) {
        return false;
    }
    return true;
}

Source exact_copy(const std::string& path, std::string_view bytes) {
    const std::shared_ptr<char[]> buffer(new char[bytes.size()]);
    std::ranges::copy(bytes, buffer.get());
    return {path, {buffer.get(), bytes.size()}, buffer};
}

void require_no_loss(const Job& job, const Format& format, const Source& source) {
    if (format.rewrite != nullptr) {
        Sink copy;
        if (!is_taken([&] { format.rewrite(job, source, copy); })) {
            return;
        }
        require_same(copy.take(), source, "directly");
    }
    Sink json;
    if (format.from_json == nullptr || !is_taken([&] { write_document(job, format, source, json); })) {
        return;
    }
    try {
        require_same(restore_document(job, make_source("its JSON", json.take())).bytes, source,
                     "through JSON");
    } catch (const Error& error) {
        throw std::logic_error(fmt::format("{} was read, but not {}", source.path, error.what()));
    }
}

void run_readers(const Job& job, const Input& input) {
    const Format& format = *input.format;
    const DumpOptions options;
    Sink out;
    if (format.dump_text != nullptr) {
        is_taken([&] { format.dump_text({job, options}, input, out); });
    }
    if (format.dump_json != nullptr) {
        JsonWriter json(out);
        is_taken([&] { format.dump_json({job, options}, input, json.begin_document()); });
    }
    if (format.validate != nullptr) {
        Report report;
        format.validate(job, {&input, 1}, report);
    }
    if (format.records != nullptr) {
        is_taken([&] { read_every_field(job, input); });
    }
    if (format.open_container != nullptr) {
        is_taken([&] { read_every_member(job, input); });
    }
}

} // namespace testing
