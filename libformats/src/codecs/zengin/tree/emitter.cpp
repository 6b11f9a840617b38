#include "codecs/zengin/tree/emitter.hpp"

#include "codecs/zengin/binary.hpp"

#include <unordered_map>

namespace formats::zengin {
namespace {

void patch_offset(Sink& out, std::size_t offset, std::uint64_t value) {
    const auto number = static_cast<std::uint32_t>(value);
    out.patch(offset, {reinterpret_cast<const char*>(&number), sizeof number});
}

class AsciiEmitter final : public Emitter {
public:
    AsciiEmitter(const Tree& tree, Sink& out) : tree_(tree), out_(out) {}

    void value(const Item& item) override {
        const Quirks& quirks = quirks_of(item);
        if (item.value.type == Type::opaque) {
            out_.write(quirks.gap.value_or(tree_.newline));
            out_.write(item.value.bytes);
            previous_ = Token::mesh;
            return;
        }
        write_gap(quirks.gap);
        out_.write(item.key);
        out_.put('=');
        const bool lists_choices = item.value.type == Type::choice && quirks.spelling.starts_with("enum;");
        out_.write(lists_choices ? quirks.spelling : to_string(item.value.type));
        out_.put(':');
        write_text(out_, item.value, tree_.float_style);
        previous_ = Token::value;
    }

    void begin(const ObjectHead& head, const Item& item) override {
        write_gap(quirks_of(item).gap);
        write_head(out_, head, quirks_of(item).spelling);
        previous_ = Token::bracket;
        ++depth_;
    }

    void end(const Item& item) override {
        --depth_;
        write_gap(quirks_of(item).end_gap);
        out_.write(object_end);
        previous_ = Token::bracket;
    }

    void finish() override { out_.write(without_line_tail(tree_.tail.value_or(tree_.newline))); }

private:
    enum class Token : std::uint8_t { header, bracket, value, mesh };

    static const Quirks& quirks_of(const Item& item) {
        static constexpr Quirks regular;
        return item.quirks == nullptr ? regular : *item.quirks;
    }

    /// Blanks that followed a bracket would become part of a value that an edit has put there.
    [[nodiscard]] std::string_view without_line_tail(std::string_view gap) const {
        return previous_ == Token::value ? gap.substr(std::min(gap.find_first_of("\r\n"), gap.size())) : gap;
    }

    void write_gap(const std::optional<std::string_view>& gap) {
        const bool is_on_new_line = previous_ == Token::header || previous_ == Token::mesh;
        if (gap && (is_on_new_line || gap->find('\n') != std::string_view::npos)) {
            out_.write(without_line_tail(*gap));
            return;
        }
        if (previous_ != Token::mesh) {
            out_.write(tree_.newline);
        }
        out_.fill('\t', depth_);
    }

    const Tree& tree_;
    Sink& out_;
    std::size_t depth_ = 0;
    Token previous_ = Token::header;
};

class BinSafeEmitter final : public Emitter {
public:
    BinSafeEmitter(const Tree& tree, std::uint32_t object_count, Sink& out) : tree_(tree), out_(out) {
        for (const std::string_view key : tree.key_table.keys) {
            number_of(key);
        }
        store<std::uint32_t>(out_, tree.stated_version);
        store<std::uint32_t>(out_, object_count);
        table_offset_field_ = out_.size();
        store<std::uint32_t>(out_, 0);
    }

    void value(const Item& item) override {
        if (item.value.type == Type::opaque) {
            out_.write(item.value.bytes);
            return;
        }
        store<std::uint8_t>(out_, key_tag);
        store<std::uint32_t>(out_, number_of(item.key));
        write_tagged(item.value.type, item.value.payload(scratch_));
    }

    void begin(const ObjectHead& head, const Item& item) override {
        write_head(head_text_, head, item.quirks == nullptr ? std::string_view{} : item.quirks->spelling);
        write_tagged(Type::string, head_text_.take());
    }

    void end(const Item& /*item*/) override { write_tagged(Type::string, object_end); }

    void finish() override {
        if (table_.keys.size() > max_bin_safe_keys) {
            tree_.fail(
                fmt::format("a BIN_SAFE archive holds at most {} keys, and this needs {}: each VOB takes one "
                            "and each way two",
                            max_bin_safe_keys, table_.keys.size()));
        }
        patch_offset(out_, table_offset_field_, out_.size());
        const auto& stated_rows = tree_.key_table.rows;
        table_.rows = stated_rows.size() == table_.keys.size() ? stated_rows : engine_rows(table_.keys);
        write_key_table(out_, table_);
        out_.write(tree_.tail.value_or(""));
    }

private:
    std::uint32_t number_of(std::string_view key) {
        const auto [known, is_new] =
            numbers_.try_emplace(key, static_cast<std::uint32_t>(table_.keys.size()));
        if (is_new) {
            table_.keys.push_back(key);
        }
        return known->second;
    }

    void write_tagged(Type type, std::string_view payload) {
        const std::size_t size = value_sizes[static_cast<std::size_t>(type)];
        store<std::uint8_t>(out_, value_tags[static_cast<std::size_t>(type)]);
        if (size == 0) {
            store<std::uint16_t>(out_, static_cast<std::uint16_t>(payload.size()));
        }
        out_.write(size == 0 ? payload : payload.substr(0, size));
    }

    const Tree& tree_;
    Sink& out_;
    std::size_t table_offset_field_ = 0;
    BinSafeKeys table_;
    std::unordered_map<std::string_view, std::uint32_t> numbers_;
    std::string scratch_;
    Sink head_text_;
};

class BinaryEmitter final : public Emitter {
public:
    BinaryEmitter(const Tree& tree, Sink& out) : tree_(tree), out_(out) {}

    void value(const Item& item) override {
        const std::string_view payload = item.value.payload(scratch_);
        const std::size_t size = binary_size(item.value.type);
        out_.write(size == 0 ? payload : payload.substr(0, size));
        if (item.value.type == Type::string) {
            out_.put('\0');
        }
    }

    void begin(const ObjectHead& head, const Item& item) override {
        const bool is_section = item.node != nullptr && item.node->kind == ObjectKind::section;
        starts_.push_back(out_.size());
        store<std::uint32_t>(out_, 0);
        store<std::uint16_t>(out_, head.version);
        store<std::uint32_t>(out_, head.index);
        for (const std::string_view name : {head.name, is_section ? std::string_view{} : head.chain}) {
            out_.write(name);
            out_.put('\0');
        }
    }

    void end(const Item& /*item*/) override {
        patch_offset(out_, starts_.back(), out_.size() - starts_.back());
        starts_.pop_back();
    }

    void finish() override { out_.write(tree_.tail.value_or("")); }

private:
    const Tree& tree_;
    Sink& out_;
    std::vector<std::size_t> starts_;
    std::string scratch_;
};

} // namespace

std::unique_ptr<Emitter> make_emitter(const Tree& tree, std::uint32_t object_count, Sink& out) {
    if (tree.header.encoding == Encoding::ascii) {
        return std::make_unique<AsciiEmitter>(tree, out);
    }
    if (tree.header.encoding == Encoding::bin_safe) {
        return std::make_unique<BinSafeEmitter>(tree, object_count, out);
    }
    return std::make_unique<BinaryEmitter>(tree, out);
}

} // namespace formats::zengin
