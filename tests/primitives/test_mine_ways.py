from primitives.shared.trail import Trail
from primitives.steps.mine_ways import fork


def test_each_new_gallery_has_a_way_back_of_its_own():
    trail = Trail("Ada")
    trail.tunnel += [*((n, 66 - n, 0) for n in range(51)), *((n, 16, 0) for n in range(51, 200))]
    galleries = []
    for _ in range(8):
        (x, y, z), (dx, _, dz) = fork(trail, 16, ())
        gallery = [(x + n * dx, y, z + n * dz) for n in range(1, 120)]
        trail.tunnel += gallery
        assert x < 100
        assert not set(trail.way_back(gallery[-1])) & {step for other in galleries for step in other[12:]}
        galleries.append(gallery)


def test_a_new_gallery_crosses_a_teammates_but_does_not_run_beside_it():
    trail = Trail("Ada")
    trail.tunnel += [*((n, 66 - n, 0) for n in range(51)), *((n, 16, 0) for n in range(51, 200))]
    (x, y, z), (dx, _, dz) = first = fork(trail, 16, ())
    assert fork(trail, 16, {(x + 24 * dx + n * dz, y, z + 24 * dz + n * dx) for n in range(-50, 50)}) == first
    assert fork(trail, 16, {(x + n * dx + 2 * dz, y, z + n * dz + 2 * dx) for n in range(120)}) != first
