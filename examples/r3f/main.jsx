// A campfire in a wood, by day and by night. Only <Capture> is there for lookmeter.
import { Canvas, useFrame, useThree } from '@react-three/fiber';
import { useEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';

/** @typedef {'day' | 'night'} Phase */

const SUN = 3;
const FIRE = 14;

const TREES = Array.from({ length: 24 }, () => {
  const [angle, distance] = [Math.PI * (0.9 + 1.2 * Math.random()), 2.5 + 4 * Math.random()];
  return { x: distance * Math.cos(angle), z: distance * Math.sin(angle), height: 1.4 + 1.4 * Math.random() };
});

function Fire() {
  const light = useRef(/** @type {import('three').PointLight | null} */ (null));
  useFrame(({ clock }) => {
    if (light.current) light.current.intensity = FIRE * (1 + 0.2 * Math.sin(11 * clock.elapsedTime));
  });
  return (
    <mesh name="fire" position={[0, 0.3, 0]}>
      <coneGeometry args={[0.25, 0.6, 7]} />
      <meshBasicMaterial color={[3, 0.8, 0.1]} />
      <pointLight ref={light} color="#ff8f38" position={[0, 0.7, 0]} />
    </mesh>
  );
}

/** @param {{phase: Phase}} props */
function Wood({ phase }) {
  const isDay = phase === 'day';
  return (
    <>
      <color attach="background" args={[isDay ? '#8fb8de' : '#0b1426']} />
      <hemisphereLight color="#b8d0ff" groundColor="#303820" intensity={isDay ? 1 : 0.25} />
      {isDay ? <directionalLight position={[3, 5, 4]} intensity={SUN} /> : <Fire />}
      <mesh name="ground" rotation-x={-Math.PI / 2}>
        <circleGeometry args={[12, 32]} />
        <meshLambertMaterial color="#8a9458" />
      </mesh>
      {TREES.map(({ x, z, height }, i) => (
        <mesh key={i} name="tree" position={[x, height / 2, z]}>
          <coneGeometry args={[0.3 * height, height, 7]} />
          <meshLambertMaterial color="#4c7d4a" flatShading />
        </mesh>
      ))}
    </>
  );
}

/**
 * Tells scripts/capture.mjs that the scene is ready, where it is, and how to reach each phase.
 * @param {{setPhase: (phase: Phase) => void}} props
 */
function Capture({ setPhase }) {
  const source = useThree((state) => state.get);
  useEffect(() => {
    const phases = { day: () => setPhase('day'), night: () => setPhase('night') };
    Object.assign(window, { lookmeter: { source, phases } });
  }, [source, setPhase]);
  return null;
}

function App() {
  const [phase, setPhase] = useState(/** @type {Phase} */ ('day'));
  return (
    <>
      <Canvas camera={{ position: [0, 1.8, 5], fov: 50 }}>
        <Wood phase={phase} />
        <Capture setPhase={setPhase} />
      </Canvas>
      <button onClick={() => setPhase(phase === 'day' ? 'night' : 'day')}>
        {phase === 'day' ? 'Wait for night' : 'Sleep'}
      </button>
    </>
  );
}

createRoot(/** @type {HTMLElement} */ (document.getElementById('app'))).render(<App />);
