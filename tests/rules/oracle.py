"""What barriers block, worked out the slow and plain way with shapely, as a check on the engine."""

import heapq
from itertools import combinations
from math import dist

from shapely import LineString, MultiLineString, prepare

from fracas_rules.board.grid import contains, footprint, neighbours, point


class Oracle:
    """Barriers reach `past` their ends. The engine's lie within a hair of 0.05."""

    def __init__(self, grid, barriers, past=0.05):
        self.grid = grid
        lines = []
        for barrier in barriers:
            (ax, ay), (bx, by), share = barrier.a, barrier.b, past / dist(barrier.a, barrier.b)
            dx, dy = (bx - ax) * share, (by - ay) * share
            lines.append(((ax - dx, ay - dy), (bx + dx, by + dy)))
        self._lines = MultiLineString(lines)
        prepare(self._lines)

    def clear(self, a, b):
        return a == b or not self._lines.intersects(LineString((point(self.grid, a), point(self.grid, b))))

    def stands(self, at, size):
        cells = footprint(self.grid, at, size)
        return all(contains(self.grid, cell) for cell in cells) and all(
            self.clear(a, b) for a, b in combinations(cells, 2) if b in neighbours(self.grid, a)
        )

    def steps(self, start, end, size):
        pairs = zip(footprint(self.grid, start, size), footprint(self.grid, end, size), strict=True)
        return end in neighbours(self.grid, start) and self.stands(end, size) and all(self.clear(*p) for p in pairs)

    def costs(self, start, size):
        """The least cost of every place that can be reached, counting diagonals as a player would."""
        grid, found, seen, queue = self.grid, {}, set(), [(0, start, 0)]
        while queue:
            cost, cell, odd = heapq.heappop(queue)
            if (cell, odd) in seen:
                continue
            seen.add((cell, odd))
            found.setdefault(cell, cost)
            for beside in neighbours(grid, cell):
                if self.steps(cell, beside, size):
                    diagonal = grid.kind == "square" and cell[0] != beside[0] and cell[1] != beside[1]
                    step = {"one": 1, "alternate": 1 + odd, "two": 2}[grid.diagonal] if diagonal else 1
                    heapq.heappush(queue, (cost + step, beside, odd ^ (diagonal and grid.diagonal == "alternate")))
        return found
