#include "physics/physics.h"

#include <algorithm>
#include <btBulletDynamicsCommon.h>
#include <memory>
#include <tuple>
#include <vector>

namespace {

/// Bullet rounds a hull off by its margin. A moving hull is drawn in to match, and so that it starts clear of the
/// matter that it was cut from.
constexpr float MOVING_MARGIN_M = 0.012F, FIXED_MARGIN_M = 0.002F, DRAWN_IN_M = 0.022F;
constexpr float TOUCHING_M = 0.03F;
constexpr float FRICTION = 0.85F;

enum Group { GROUND = 1, FIXED = 2, FIXED_SLIGHT = 4, HEAVY = 8, LIGHT = 16, SLIGHT = 32, WALKER = 64 };
constexpr int MOVING = HEAVY | LIGHT | SLIGHT;

btVector3 to_bullet(FrayVec3 a) {
    return {a.x, a.y, a.z};
}

FrayVec3 from_bullet(const btVector3 &a) {
    return {a.x(), a.y(), a.z()};
}

btTransform moved_to(FrayVec3 point) {
    return btTransform(btQuaternion::getIdentity(), to_bullet(point));
}

/// Bullet bounds a turned hull by its turned box, which for a slanted splinter is mostly air.
struct Hull : btConvexHullShape {
    bool turns = false;

    void getAabb(const btTransform &pose, btVector3 &low, btVector3 &high) const override {
        if (!turns) {
            btConvexHullShape::getAabb(pose, low, high);
            return;
        }
        low = high = pose(getUnscaledPoints()[0]);
        for (int i = 1; i < getNumPoints(); i++) {
            btVector3 point = pose(getUnscaledPoints()[i]);
            low.setMin(point);
            high.setMax(point);
        }
        low -= btVector3(1, 1, 1) * getMargin();
        high += btVector3(1, 1, 1) * getMargin();
    }

    /// How far it reaches along a direction.
    float reach(const btTransform &pose, const btVector3 &direction) const {
        btScalar farthest = 0;
        (direction * pose.getBasis()).maxDot(getUnscaledPoints(), getNumPoints(), farthest);
        return farthest + direction.dot(pose.getOrigin());
    }
};

/// In a pile, most pairs that the broad phase lists are plainly apart.
bool are_apart(const btBroadphaseProxy &first, const btBroadphaseProxy &second) {
    if (!TestAabbAgainstAabb2(first.m_aabbMin, first.m_aabbMax, second.m_aabbMin, second.m_aabbMax))
        return true;
    const auto &a = *static_cast<const btCollisionObject *>(first.m_clientObject);
    const auto &b = *static_cast<const btCollisionObject *>(second.m_clientObject);
    if (a.getCollisionShape()->getShapeType() != CONVEX_HULL_SHAPE_PROXYTYPE ||
        b.getCollisionShape()->getShapeType() != CONVEX_HULL_SHAPE_PROXYTYPE)
        return false;
    btVector3 axis = (b.getWorldTransform().getOrigin() - a.getWorldTransform().getOrigin()).safeNormalize();
    return static_cast<const Hull *>(a.getCollisionShape())->reach(a.getWorldTransform(), axis) +
               static_cast<const Hull *>(b.getCollisionShape())->reach(b.getWorldTransform(), -axis) <
           -TOUCHING_M - MOVING_MARGIN_M;
}

void collide_pair(btBroadphasePair &pair, btCollisionDispatcher &dispatcher, const btDispatcherInfo &info) {
    if (!are_apart(*pair.m_pProxy0, *pair.m_pProxy1)) {
        btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
    } else if (pair.m_algorithm) {
        pair.m_algorithm->~btCollisionAlgorithm();
        dispatcher.freeCollisionAlgorithm(pair.m_algorithm);
        pair.m_algorithm = nullptr;
    }
}

} // namespace

struct Rigid {
    uint64_t id = RIGID_GROUND;
    std::vector<std::unique_ptr<btCollisionShape>> shapes; ///< The last is the whole.
    std::unique_ptr<btRigidBody> body;
    RigidRole role = RIGID_ABSENT;
    float mass = 0;
    RigidHeft heft = RIGID_HEAVY;
    btVector3 centre{0, 0, 0}, velocity{0, 0, 0}, spin{0, 0, 0}; ///< Before the step.

    void embody(float bounce) {
        btRigidBody::btRigidBodyConstructionInfo info(0, nullptr, shapes.back().get());
        info.m_friction = FRICTION;
        info.m_restitution = bounce;
        info.m_linearDamping = 0.03F;
        info.m_angularDamping = heft == RIGID_HEAVY ? 0.03F : 0.3F;
        body = std::make_unique<btRigidBody>(info);
        body->setUserPointer(this);
    }

    static const Rigid &of(const btCollisionObject *object) {
        return *static_cast<const Rigid *>(object->getUserPointer());
    }

    btVector3 velocity_at(const btVector3 &point) const {
        return velocity + spin.cross(point - centre);
    }

    /// How much the step changed the velocity of a point.
    float jolt_at(const btVector3 &point) const {
        return velocity_at(point).distance(body->getVelocityInLocalPoint(point - centre));
    }
};

struct Physics {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    Rigid ground, walker;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    std::vector<RigidContact> contacts;
};

Physics *fray_physics_create(float gravity_mps2) {
    auto *physics = new Physics;
    physics->world.setGravity({0, -gravity_mps2, 0});
    physics->world.setForceUpdateAllAabbs(false);
    physics->dispatcher.setNearCallback(collide_pair);
    physics->broadphase.m_cupdates = 30; // The percentage of pairs checked each step for having parted.
    physics->world.getSolverInfo().m_numIterations = 8;
    physics->world.getSolverInfo().m_restitutionVelocityThreshold = 1;
    physics->ground.shapes.emplace_back(new btStaticPlaneShape({0, 1, 0}, 0));
    physics->ground.embody(1); // Bounces multiply.
    physics->world.addRigidBody(physics->ground.body.get(), GROUND, MOVING);
    return physics;
}

void fray_physics_destroy(Physics *physics) {
    delete physics;
}

static btConvexHullShape *make_hull(const FrayVec3 *first, const FrayVec3 *end, bool moves) {
    btVector3 middle(0, 0, 0);
    for (const FrayVec3 *point = first; point < end; point++)
        middle += to_bullet(*point) / static_cast<float>(end - first);
    auto *hull = new Hull;
    hull->turns = moves;
    for (const FrayVec3 *point = first; point < end; point++) {
        float drawn_in = moves ? std::min(DRAWN_IN_M / (middle.distance(to_bullet(*point)) + 1e-6F), 0.5F) : 0;
        hull->addPoint(to_bullet(*point).lerp(middle, drawn_in), false);
    }
    hull->setMargin(moves ? MOVING_MARGIN_M : FIXED_MARGIN_M);
    hull->recalcLocalAabb();
    return hull;
}

Rigid *fray_rigid_create(const RigidDef *def) {
    auto *rigid = new Rigid;
    rigid->id = def->id;
    rigid->heft = def->heft;
    // An iterative solver lets a heavy body sink through a light one. Roots keep the order, and tame the ratio.
    rigid->mass = def->mass_kg > 0 ? btSqrt(def->mass_kg + 1) : 0;
    for (size_t i = 0; i < def->hull_count; i++)
        rigid->shapes.emplace_back(
            make_hull(def->points + (i ? def->ends[i - 1] : 0), def->points + def->ends[i], def->mass_kg > 0));
    if (def->hull_count != 1) {
        auto *whole = new btCompoundShape(def->hull_count > 3, static_cast<int>(def->hull_count));
        for (const auto &hull : rigid->shapes)
            whole->addChildShape(btTransform::getIdentity(), hull.get());
        rigid->shapes.emplace_back(whole);
    }
    if (def->hull_count > 0)
        rigid->embody(def->mass_kg > 0 ? def->bounce : 0.8F);
    return rigid;
}

void fray_rigid_destroy(Physics *physics, Rigid *rigid) {
    if (rigid && rigid->role != RIGID_ABSENT)
        physics->world.removeRigidBody(rigid->body.get());
    delete rigid;
}

static void add_to_world(Physics *physics, Rigid *rigid) {
    btRigidBody *body = rigid->body.get();
    bool moves = rigid->role == RIGID_MOVING, is_heavy = rigid->heft == RIGID_HEAVY;
    btVector3 inertia(0, 0, 0);
    if (moves) {
        body->getCollisionShape()->calculateLocalInertia(rigid->mass, inertia);
        // A splinter that could spin freely about its length would never settle.
        inertia.setMax(btVector3(1, 1, 1) * inertia[inertia.maxAxis()] * (is_heavy ? 0.02F : 0.2F));
    }
    body->setMassProps(moves ? rigid->mass : 0, inertia);
    body->updateInertiaTensor();
    body->forceActivationState(moves ? DISABLE_DEACTIVATION : ISLAND_SLEEPING);
    body->setCcdMotionThreshold(moves && !is_heavy ? 0.16F : 0);
    body->setCcdSweptSphereRadius(0.015F);
    if (rigid->heft == RIGID_SLIGHT)
        physics->world.addRigidBody(body, moves ? SLIGHT : FIXED_SLIGHT, moves ? GROUND | FIXED | HEAVY | WALKER : 0);
    else if (moves)
        physics->world.addRigidBody(body, is_heavy ? HEAVY : LIGHT, is_heavy ? ~WALKER : ~SLIGHT);
    else
        physics->world.addRigidBody(body, FIXED, MOVING);
}

void fray_rigid_set(Physics *physics, Rigid *rigid, RigidRole role, const FrayMotion *motion) {
    btRigidBody *body = rigid->body.get();
    if (!body)
        return;
    bool stays = role == RIGID_MOVING && rigid->role == role;
    if (rigid->role != RIGID_ABSENT && !stays)
        physics->world.removeRigidBody(body);
    FrayQuat turn = motion->pose.rotation;
    rigid->role = role;
    rigid->velocity = role == RIGID_MOVING ? to_bullet(motion->velocity) : btVector3(0, 0, 0);
    rigid->spin = role == RIGID_MOVING ? to_bullet(motion->spin) : btVector3(0, 0, 0);
    rigid->centre = to_bullet(motion->pose.position);
    body->setLinearVelocity(rigid->velocity);
    body->setAngularVelocity(rigid->spin);
    body->setCenterOfMassTransform(btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), rigid->centre));
    if (role != RIGID_ABSENT && !stays)
        add_to_world(physics, rigid);
}

FrayMotion fray_rigid_motion(const Rigid *rigid) {
    btQuaternion turn = rigid->body->getOrientation().normalized();
    return {{from_bullet(rigid->centre), {turn.x(), turn.y(), turn.z(), turn.w()}},
            from_bullet(rigid->velocity),
            from_bullet(rigid->spin),
            rigid->role != RIGID_MOVING};
}

static void note_contact(Physics *physics, const btPersistentManifold &manifold) {
    const Rigid &a = Rigid::of(manifold.getBody0()), &b = Rigid::of(manifold.getBody1());
    RigidContact fastest = {{std::max(a.id, b.id), std::min(a.id, b.id)}, {}, -BT_LARGE_FLOAT};
    for (int i = 0; i < manifold.getNumContacts(); i++) {
        const btManifoldPoint &touch = manifold.getContactPoint(i);
        const btVector3 &point = touch.getPositionWorldOnB();
        float closing = (b.velocity_at(point) - a.velocity_at(point)).dot(touch.m_normalWorldOnB);
        if (a.role == RIGID_MOVING && b.role == RIGID_MOVING && (a.heft == RIGID_HEAVY) != (b.heft == RIGID_HEAVY))
            closing = (a.heft == RIGID_HEAVY ? a : b).jolt_at(point);
        if (touch.getDistance() < TOUCHING_M && closing > fastest.speed_mps) {
            fastest.point = from_bullet(point);
            fastest.speed_mps = closing;
        }
    }
    if (fastest.speed_mps > -BT_LARGE_FLOAT)
        physics->contacts.push_back(fastest);
}

const RigidContact *fray_physics_step(Physics *physics, float seconds, size_t *count) {
    physics->world.stepSimulation(seconds, 0);
    physics->contacts.clear();
    for (int i = 0; i < physics->dispatcher.getNumManifolds(); i++)
        note_contact(physics, *physics->dispatcher.getManifoldByIndexInternal(i));
    std::stable_sort(physics->contacts.begin(), physics->contacts.end(),
                     [](const RigidContact &a, const RigidContact &b) {
                         return std::tie(a.ids[0], a.ids[1]) < std::tie(b.ids[0], b.ids[1]);
                     });
    auto &bodies = physics->world.getNonStaticRigidBodies();
    for (int i = 0; i < bodies.size(); i++) {
        auto *rigid = static_cast<Rigid *>(bodies[i]->getUserPointer());
        rigid->centre = bodies[i]->getCenterOfMassPosition();
        rigid->velocity = bodies[i]->getLinearVelocity();
        rigid->spin = bodies[i]->getAngularVelocity();
    }
    *count = physics->contacts.size();
    return physics->contacts.data();
}

void fray_physics_visit_fixed(Physics *physics, FrayVec3 centre, float radius_m,
                              void (*visit)(void *context, uint64_t id), void *context) {
    struct Visitor : btBroadphaseAabbCallback {
        void (*visit)(void *, uint64_t) = nullptr;
        void *context = nullptr;
        bool process(const btBroadphaseProxy *proxy) override {
            if (proxy->m_collisionFilterGroup & (FIXED | FIXED_SLIGHT))
                visit(context, Rigid::of(static_cast<const btCollisionObject *>(proxy->m_clientObject)).id);
            return true;
        }
    } visitor;
    visitor.visit = visit;
    visitor.context = context;
    btVector3 reach(radius_m, radius_m, radius_m);
    physics->broadphase.aabbTest(to_bullet(centre) - reach, to_bullet(centre) + reach, visitor);
}

bool fray_physics_cast(Physics *physics, FrayVec3 from, FrayVec3 to, float radius_m, RigidHit *hit) {
    if (radius_m == 0) {
        btCollisionWorld::ClosestRayResultCallback ray(to_bullet(from), to_bullet(to));
        ray.m_collisionFilterGroup = LIGHT;
        ray.m_collisionFilterMask = FIXED;
        physics->world.rayTest(to_bullet(from), to_bullet(to), ray);
        if (ray.hasHit())
            *hit = {Rigid::of(ray.m_collisionObject).id, from_bullet(ray.m_hitNormalWorld), ray.m_closestHitFraction};
        else
            hit->share = 1;
    } else {
        btSphereShape ball(radius_m);
        btCollisionWorld::ClosestConvexResultCallback sweep(to_bullet(from), to_bullet(to));
        sweep.m_collisionFilterGroup = LIGHT;
        sweep.m_collisionFilterMask = FIXED | HEAVY;
        physics->world.convexSweepTest(&ball, moved_to(from), moved_to(to), sweep);
        if (sweep.hasHit())
            *hit = {Rigid::of(sweep.m_hitCollisionObject).id, from_bullet(sweep.m_hitNormalWorld),
                    sweep.m_closestHitFraction};
        else
            hit->share = 1;
    }
    float to_ground = to.y < radius_m && to.y < from.y ? std::max((from.y - radius_m) / (from.y - to.y), 0.0F) : 1;
    if (to_ground < hit->share)
        *hit = {RIGID_GROUND, {0, 1, 0}, to_ground};
    return hit->share < 1;
}

FrayVec3 fray_physics_way_out(Physics *physics, Capsule capsule) {
    struct Deepest : btCollisionWorld::ContactResultCallback {
        const btCollisionObject *own = nullptr;
        btVector3 move{0, 0, 0};
        btScalar addSingleResult(btManifoldPoint &touch, const btCollisionObjectWrapper *a, int, int,
                                 const btCollisionObjectWrapper *, int, int) override {
            if (-touch.getDistance() > move.length())
                move = touch.m_normalWorldOnB * touch.getDistance() * (a->getCollisionObject() == own ? -1.0F : 1.0F);
            return 0;
        }
    } deepest;
    btCapsuleShape shape(capsule.radius_m, capsule.height_m - 2 * capsule.radius_m);
    btCollisionObject object;
    object.setCollisionShape(&shape);
    object.setWorldTransform(moved_to(capsule.middle));
    deepest.own = &object;
    deepest.m_collisionFilterGroup = LIGHT;
    deepest.m_collisionFilterMask = FIXED | HEAVY;
    physics->world.contactTest(&object, deepest);
    return from_bullet(deepest.move);
}

void fray_physics_drive_walker(Physics *physics, Capsule capsule) {
    Rigid &walker = physics->walker;
    if (walker.body) {
        walker.body->setWorldTransform(moved_to(capsule.middle));
        if (walker.centre.distance(to_bullet(capsule.middle)) > 1) // Put there, not moved: it has no such speed.
            walker.body->setInterpolationWorldTransform(moved_to(capsule.middle));
        return;
    }
    walker.id = RIGID_WALKER;
    walker.shapes.emplace_back(new btCapsuleShape(capsule.radius_m, capsule.height_m - 2 * capsule.radius_m));
    walker.embody(0.5F);
    walker.body->setCenterOfMassTransform(moved_to(capsule.middle));
    walker.body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    walker.body->setActivationState(DISABLE_DEACTIVATION);
    physics->world.addRigidBody(walker.body.get(), WALKER, LIGHT | SLIGHT);
}
