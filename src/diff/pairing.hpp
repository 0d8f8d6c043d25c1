#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

namespace tilec {

enum Version : unsigned char { earlier, later };

// Works out which thing in the earlier map became which in the later, by trying one kind of key after another.
template <class Thing>
class Pairing {
public:
    struct Pair {
        const Thing *before = nullptr, *after = nullptr;  // One is null for a thing that was added or removed.
        const Thing* latest = nullptr;                    // `after`, unless it was removed.
    };

    Pairing(std::vector<Thing> before, std::vector<Thing> after)
        : before_{std::move(before)}, after_{std::move(after)}, taken_(before_.size()), partner_(after_.size(), none) {}

    // Pairs, in their order, the things not yet paired for which `key(thing, version)` is the same and not empty.
    template <class Key>
    void match(Key&& key) {
        std::unordered_map<std::string, std::vector<std::size_t>> waiting;
        for (std::size_t i = before_.size(); i-- > 0;)
            if (!taken_[i]) waiting[key(before_[i], earlier)].push_back(i);
        waiting.erase("");
        for (std::size_t i = 0; i < after_.size() && !waiting.empty(); ++i) {
            const auto found = partner_[i] == none ? waiting.find(key(after_[i], later)) : waiting.end();
            if (found == waiting.end()) continue;
            partner_[i] = found->second.back();
            taken_[partner_[i]] = true;
            found->second.pop_back();
            if (found->second.empty()) waiting.erase(found);
        }
    }

    // What was removed, then the later map's things in their order.
    std::vector<Pair> pairs() const {
        std::vector<Pair> all;
        for (std::size_t i = 0; i < before_.size(); ++i)
            if (!taken_[i]) all.push_back({&before_[i], nullptr, &before_[i]});
        for (std::size_t i = 0; i < after_.size(); ++i)
            all.push_back({partner_[i] == none ? nullptr : &before_[partner_[i]], &after_[i], &after_[i]});
        return all;
    }

private:
    static constexpr std::size_t none = -1;

    std::vector<Thing> before_, after_;
    std::vector<bool> taken_;
    std::vector<std::size_t> partner_;
};

}  // namespace tilec
