// The usual chained hash table of states. `combine` merges two values of one state.
#pragma once
#include <cstdint>
#include <vector>

template <int combine(int, int)>
struct StateTable {
    static constexpr int BITS = 18;
    std::vector<int> head = std::vector<int>(1 << BITS, -1), next, value;
    std::vector<uint64_t> key;
    static int slot(uint64_t k) { return k * 0x9E3779B97F4A7C15ull >> (64 - BITS); }
    void clear() {
        for (uint64_t k : key) head[slot(k)] = -1;
        key.clear(), value.clear(), next.clear();
    }
    void add(uint64_t k, int v) {
        int h = slot(k);
        for (int i = head[h]; i >= 0; i = next[i])
            if (key[i] == k) {
                value[i] = combine(value[i], v);
                return;
            }
        next.push_back(head[h]);
        head[h] = key.size();
        key.push_back(k), value.push_back(v);
    }
};
