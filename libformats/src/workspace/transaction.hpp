#pragma once

#include "base/pending_file.hpp"
#include "base/text.hpp"

#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

namespace formats {

/// Files that are written all or not at all. Nothing changes until `commit`.
class Transaction {
public:
    /// With a sink, the path `-` goes there.
    explicit Transaction(Sink* standard_output = nullptr) : standard_output_(standard_output) {}
    Transaction(Transaction&&) = default;
    Transaction& operator=(Transaction&&) = delete;
    ~Transaction();

    /// Throws an Error when the path is already taken, in any letter case.
    void write(const std::string& path, const std::function<void(Sink&)>& produce);
    void write(const std::string& path, std::string_view bytes);
    /// Takes over the files of another transaction.
    void absorb(Transaction& other);

    /// Returns the paths written.
    std::vector<std::string> commit();

private:
    void add(std::unique_ptr<PendingFile> file);

    Sink* standard_output_;
    std::string output_;
    std::vector<std::unique_ptr<PendingFile>> files_;
    std::unordered_set<std::string, AnyCase, AnyCase> targets_;
};

} // namespace formats
