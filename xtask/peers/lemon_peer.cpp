// Solves one instance with LEMON: lemon_peer PROBLEM ENGINE [SECONDS] < input.
// If the engine itself runs for longer than SECONDS, SIGALRM ends the program.
// The problem `version` prints LEMON's version instead.
// The answer goes to standard output, the engine's own seconds to standard error.
#include <lemon/config.h>
#include <lemon/cost_scaling.h>
#include <lemon/dimacs.h>
#include <lemon/euler.h>
#include <lemon/matching.h>
#include <lemon/network_simplex.h>
#include <lemon/preflow.h>
#include <lemon/smart_graph.h>

#include <sys/time.h>

#include <array>
#include <chrono>
#include <iostream>
#include <string>
#include <vector>

using namespace lemon;
using Int = long long;
using Clock = std::chrono::steady_clock;

static std::string engine;
static double seconds = 0, limit = 0;

// An alarm after 0 seconds is none.
void set_alarm(double after) {
  itimerval timer{{0, 0}, {time_t(after), suseconds_t((after - time_t(after)) * 1e6)}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

template <class Work>
void timed(Work work) {
  set_alarm(limit);
  auto start = Clock::now();
  work();
  set_alarm(0);
  seconds += std::chrono::duration<double>(Clock::now() - start).count();
}

struct Network {
  SmartDigraph g;
  SmartDigraph::ArcMap<int> lower{g}, upper{g};
  SmartDigraph::ArcMap<Int> cost{g};
  SmartDigraph::NodeMap<int> supply{g};

  explicit Network(int nodes) {
    for (int v = 0; v < nodes; v++) supply[g.addNode()] = 0;
  }
  int& at(int v) { return supply[g.nodeFromId(v)]; }
  void arc(int u, int v, int capacity, Int price) {
    auto a = g.addArc(g.nodeFromId(u), g.nodeFromId(v));
    lower[a] = 0, upper[a] = capacity, cost[a] = price;
  }
  template <class Solver>
  Int run() {
    Solver solver(g);
    solver.lowerMap(lower).upperMap(upper).costMap(cost).supplyMap(supply);
    if (solver.run() != Solver::OPTIMAL) std::cerr << "no optimum\n", std::exit(1);
    return solver.totalCost();
  }
  Int solve() {
    Int total = 0;
    timed([&] {
      total = engine == "simplex" ? run<NetworkSimplex<SmartDigraph, int, Int>>()
                                  : run<CostScaling<SmartDigraph, int, Int>>();
    });
    return total;
  }
};

// Cells are nodes, a swap is an arc to a neighbour, a flip is an arc to or from one hub.
void retiling() {
  int cases;
  std::cin >> cases;
  for (int t = 1; t <= cases; t++) {
    int rows, cols, flip, swap;
    std::cin >> rows >> cols >> flip >> swap;
    std::vector<std::string> grid(2 * rows);
    for (auto& row : grid) std::cin >> row;
    int hub = rows * cols;
    Network net(hub + 1);
    for (int r = 0; r < rows; r++)
      for (int c = 0; c < cols; c++) {
        int v = r * cols + c, surplus = (grid[r][c] == 'M') - (grid[rows + r][c] == 'M');
        net.at(v) = surplus, net.at(hub) -= surplus;
        if (surplus > 0) net.arc(v, hub, 1, flip);
        if (surplus < 0) net.arc(hub, v, 1, flip);
        if (c) net.arc(v, v - 1, hub, swap), net.arc(v - 1, v, hub, swap);
        if (r) net.arc(v, v - cols, hub, swap), net.arc(v - cols, v, hub, swap);
      }
    std::cout << "Case #" << t << ": " << net.solve() << '\n';
  }
}

// One more domino outweighs any number of horizontal ones, so one run finds both optima.
void tiling() {
  std::vector<std::string> board;
  for (std::string row; std::cin >> row;) board.push_back(row);
  int rows = board.size(), cols = board[0].size(), hub = rows * cols;
  Int big = hub, free = 0, gain = 0;
  std::vector<std::array<int, 3>> pairs;  // black cell, white cell, 1 if horizontal
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < cols; c++) {
      if (board[r][c] != '.') continue;
      free++;
      int v = r * cols + c;
      auto join = [&](int u, int flat) { pairs.push_back({(r + c) % 2 ? u : v, (r + c) % 2 ? v : u, flat}); };
      if (c && board[r][c - 1] == '.') join(v - 1, 1);
      if (r && board[r - 1][c] == '.') join(v - cols, 0);
    }
  if (engine == "matching") {
    SmartGraph g;
    SmartGraph::EdgeMap<Int> weight(g);
    for (int v = 0; v < hub; v++) g.addNode();
    for (auto [u, v, flat] : pairs) weight[g.addEdge(g.nodeFromId(u), g.nodeFromId(v))] = big - flat;
    timed([&] {
      MaxWeightedMatching<SmartGraph, SmartGraph::EdgeMap<Int>> matching(g, weight);
      matching.run();
      gain = matching.matchingWeight();
    });
  } else {
    Network net(hub + 1);
    Int blacks = 0;
    for (auto [u, v, flat] : pairs) net.arc(u, v, 1, flat);
    for (int v = 0; v < hub; v++) {
      if (board[v / cols][v % cols] != '.') continue;
      bool black = (v / cols + v % cols) % 2 == 0;
      blacks += black;
      net.at(v) = black ? 1 : -1, net.at(hub) -= net.at(v);
      black ? net.arc(v, hub, 1, big) : net.arc(hub, v, 1, 0);
    }
    gain = blacks * big - net.solve();
  }
  Int whole = (gain + big - 1) / big, horizontal = whole * big - gain;
  std::cout << (free - 2 * whole + 1) / 2 << ' ' << whole - horizontal << ' ' << horizontal << '\n';
}

// For sets that do form a chain, with labels small enough to index an array.
void dominoes() {
  int n;
  std::cin >> n;
  SmartGraph g;
  std::vector<int> degree, left(n);
  int start = 0;
  for (int i = 0, b; i < n; i++) {
    std::cin >> left[i] >> b;
    while (int(degree.size()) <= std::max(left[i], b)) g.addNode(), degree.push_back(0);
    g.addEdge(g.nodeFromId(left[i]), g.nodeFromId(b));
    degree[left[i]]++, degree[start = b]++;
  }
  // EulerIt walks closed tours only, so join the two odd faces and cut the tour there afterwards.
  std::vector<SmartGraph::Node> odd;
  for (int v = 0; v < int(degree.size()); v++)
    if (degree[v] % 2) odd.push_back(g.nodeFromId(v));
  if (!odd.empty()) g.addEdge(odd[0], odd[1]);
  std::string out;
  size_t cut = 0;
  timed([&] {
    for (EulerIt<SmartGraph> it(g, g.nodeFromId(start)); it != INVALID; ++it) {
      SmartGraph::Arc a = it;
      int i = g.id(SmartGraph::Edge(a));
      if (i == n) cut = out.size();
      else out += std::to_string(i + 1) + (g.id(g.source(a)) == left[i] ? " +\n" : " -\n");
    }
  });
  std::cout << std::string_view(out).substr(cut) << std::string_view(out).substr(0, cut);
}

// With a terrain, the size is followed by the cost of a step down and of one across, and by the walls.
void emd(bool has_terrain) {
  int rows, cols, down = 1, across = 1;
  std::cin >> rows >> cols;
  std::vector<int> walls(rows * cols);
  if (has_terrain) {
    std::cin >> down >> across;
    for (auto& wall : walls) std::cin >> wall;
  }
  SmartDigraph g;
  SmartDigraph::NodeMap<Int> supply(g);
  SmartDigraph::ArcMap<int> cost(g);
  for (int v = 0; v < rows * cols; v++) std::cin >> supply[g.addNode()];
  auto join = [&](int u, int v, int length) {
    if (walls[u] || walls[v]) return;
    auto a = g.addArc(g.nodeFromId(u), g.nodeFromId(v)), b = g.addArc(g.nodeFromId(v), g.nodeFromId(u));
    cost[a] = cost[b] = length;
  };
  for (int v = 0; v < rows * cols; v++) {
    Int wanted;
    std::cin >> wanted, supply[g.nodeFromId(v)] -= wanted;
    if (v % cols) join(v, v - 1, across);
    if (v >= cols) join(v, v - cols, down);
  }
  Int total = 0;
  auto run = [&](auto&& solver) { solver.supplyMap(supply).costMap(cost).run(), total = solver.template totalCost<Int>(); };
  timed([&] {
    engine == "simplex" ? run(NetworkSimplex<SmartDigraph, Int, int>(g)) : run(CostScaling<SmartDigraph, Int, int>(g));
  });
  std::cout << total << '\n';
}

void flow() {
  Network net(0);
  readDimacsMin(std::cin, net.g, net.lower, net.upper, net.cost, net.supply);
  Int total = net.solve();
  std::cout << "s " << total << '\n';
}

void maxflow() {
  SmartDigraph g;
  SmartDigraph::ArcMap<Int> capacity(g);
  SmartDigraph::Node source, sink;
  readDimacsMax(std::cin, g, capacity, source, sink);
  timed([&] {
    Preflow<SmartDigraph, SmartDigraph::ArcMap<Int>> preflow(g, capacity, source, sink);
    preflow.run();
    std::cout << "s " << preflow.flowValue() << '\n';
  });
}

// For files that list the left side first and have a perfect matching.
void bipartite() {
  std::string word;
  int nodes, arcs, u, v;
  Int cost;
  std::cin >> word >> word >> nodes >> arcs;
  Network net(nodes);
  for (int i = 0; i < nodes / 2; i++) std::cin >> word >> u, net.at(i) = 1, net.at(nodes / 2 + i) = -1;
  while (std::cin >> word >> u >> v >> cost) net.arc(u - 1, v - 1, 1, cost);
  Int total = net.solve();
  std::cout << "s " << total << '\n';
}

// For files with no comments.
void weighted() {
  SmartGraph graph;
  SmartGraph::EdgeMap<Int> weights(graph);
  std::string letter, kind;
  int node_count = 0, edge_count = 0;
  std::cin >> letter >> kind >> node_count >> edge_count;
  std::vector<SmartGraph::Node> nodes(node_count);
  for (auto& node : nodes) node = graph.addNode();
  for (int read = 0; read < edge_count; read++) {
    int a = 0, b = 0;
    Int weight = 0;
    std::cin >> letter >> a >> b >> weight;
    weights.set(graph.addEdge(nodes[a - 1], nodes[b - 1]), weight);
  }
  Int total = 0;
  timed([&] {
    MaxWeightedMatching<SmartGraph, SmartGraph::EdgeMap<Int>> solver(graph, weights);
    solver.run();
    total = solver.matchingWeight();
  });
  std::cout << "s " << total << '\n';
}

int main(int argc, char** argv) {
  if (argc < 3) return std::cerr << "usage: lemon_peer PROBLEM simplex|scaling|matching|preflow|euler [SECONDS]\n", 2;
  std::ios::sync_with_stdio(false);
  std::string problem = argv[1];
  engine = argv[2];
  if (argc > 3) limit = std::stod(argv[3]);
  if (problem == "version") std::cout << LEMON_VERSION << '\n';
  if (problem == "retiling") retiling();
  if (problem == "tiling") tiling();
  if (problem == "dominoes") dominoes();
  if (problem == "emd" || problem == "walls") emd(problem == "walls");
  if (problem == "maxflow") maxflow();
  if (problem == "bipartite") bipartite();
  if (problem == "weighted") weighted();
  if (problem == "flow") flow();
  std::cerr << seconds << '\n';
}
